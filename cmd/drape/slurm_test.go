//go:build linux

package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const slurmConfig = `ClusterName=test
SlurmctldHost=HOST(127.0.0.1)
SlurmctldPort=PORT1
SlurmdPort=PORT2
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/munge
AuthInfo=socket=DIR/munge.sock
SlurmUser=WHO
SlurmdUser=WHO
StateSaveLocation=DIR/state
SlurmdSpoolDir=DIR/spool
SlurmctldPidFile=DIR/slurmctld.pid
SlurmdPidFile=DIR/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=2
ReturnToService=2
NodeName=n1 NodeHostname=HOST NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000 State=UNKNOWN
PartitionName=main Nodes=n1 Default=YES State=UP
PartitionName=other Nodes=n1 State=UP
`

func slurmSays(t *testing.T, line string) string {
	t.Helper()
	words := strings.Fields(line)
	printed, _ := exec.Command(words[0], words[1:]...).Output() // the callers wait for the right answer
	return strings.TrimSpace(string(printed))
}

func freePorts(t *testing.T) (ports [2]string) {
	t.Helper()
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }()
		_, ports[i], _ = net.SplitHostPort(listener.Addr().String())
	}
	return ports
}

// startSlurm runs a cluster of one node, which listens on loopback only, until the test ends.
func startSlurm(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("starts a cluster")
	}
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("%v; `make packages` installs it", err)
		}
	}
	dir, ports := t.TempDir(), freePorts(t)
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	who, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SLURM_CONF", dir+"/slurm.conf")
	write(t, dir+"/slurm.conf", strings.NewReplacer("HOST", host, "PORT1", ports[0], "PORT2", ports[1], "DIR", dir, "WHO", who.Username).Replace(slurmConfig))
	slurmSays(t, "mungekey -c -k "+dir+"/key")
	serve := func(program string, args ...string) {
		var log bytes.Buffer
		cmd := exec.Command(program, args...)
		cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = &log, time.Second, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_, _ = cmd.Process.Kill(), cmd.Wait()
			if t.Failed() {
				t.Logf("%s: %s", program, &log)
			}
		})
	}
	serve("munged", "-F", "-f", "--key-file="+dir+"/key", "--socket="+dir+"/munge.sock", "--pid-file="+dir+"/munge.pid", "--seed-file="+dir+"/seed")
	await(t, "munged", exists(dir+"/munge.sock"))
	serve("slurmctld", "-D")
	serve("slurmd", "-D", "-N", "n1")
	await(t, "the node", func() bool { return slurmSays(t, "sinfo -h -p main -o %T") == "idle" })
	t.Cleanup(func() {
		slurmSays(t, "scancel --nodelist=n1")
		await(t, "the queue to empty", func() bool { return slurmSays(t, "squeue -h -t R,CG") == "" })
	})
}

func TestSlurm(t *testing.T) {
	startSlurm(t)
	for name, test := range map[string]func(*testing.T){
		"equals local": slurmEqualsLocal, "outlives its command": slurmOutlivesItsCommand, "time limit": slurmTimeLimit, "stops": slurmStops,
	} {
		t.Run(name, func(t *testing.T) { sweepIn(t); test(t) })
	}
}

func slurmEqualsLocal(t *testing.T) {
	const table = "it's$(x)100%j/t.csv"
	write(t, "c.csv", awkwardCases)
	_, stderr := drape(t, exitDone, "sweep s.toml --cases c.csv -o out/{case}.ply --on slurm --partition other --account lab --time-limit 90m --memory 500 --table "+table)
	checkAwkwardCases(t, table)
	drape(t, exitDone, "sweep s.toml --cases c.csv")
	if !slices.EqualFunc(rowsOf(t, table), rowsOf(t, "sweep.csv"), func(a, b map[string]string) bool { return a["hash"] == b["hash"] }) {
		t.Error("the hashes differ")
	}
	if got := slurmSays(t, "squeue -h -r -t all -p other -o %P,%a,%l,%m"); got != "other,lab,1:30:00,600M\nother,lab,1:30:00,600M" || !strings.Contains(stderr, "3 cases in 2 tasks") {
		t.Errorf("Slurm ran %q; %s", got, stderr)
	}
}

func slurmOutlivesItsCommand(t *testing.T) {
	const line = "sweep s.toml --vary world.drag=1,-1,2 --on slurm --sbatch=--hold"
	drape(t, exitDone, line+" --detach")
	drape(t, exitDone, line+" --detach")
	drape(t, exitFailed, "sweep s.toml --vary world.drag=1,-1,2")
	jobs := slurmSays(t, "squeue -h -o %F")
	if len(strings.Fields(jobs)) != 1 || len(rowsOf(t, "sweep.csv")) != 0 {
		t.Fatalf("the queue has %q", jobs)
	}
	slurmSays(t, "scontrol release "+jobs)
	_, stderr := drape(t, exitFailed, line)
	if rows := rowsOf(t, "sweep.csv"); strings.Contains(stderr, "Submitted") || len(rows) != 3 || rows[2]["status"] != "ok" || !strings.HasPrefix(rows[1]["status"], "bad input") {
		t.Errorf("%v: %s", rows, stderr)
	}
}

// slurmTimeLimit has squeue report a nearer end than the true one, because Slurm's shortest limit is a minute.
func slurmTimeLimit(t *testing.T) {
	squeue, _ := exec.LookPath("squeue")
	dir := t.TempDir()
	wrapper := "#!/bin/sh\nsaid=$(" + squeue + " \"$@\") || exit\ncase \"$*\" in *%e) echo $((said - 49)) ;; *) echo \"$said\" ;; esac\n"
	if err := os.WriteFile(dir+"/squeue", []byte(wrapper), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	drape(t, exitFailed, "sweep s.toml --vary world.frames=100000000,1 --on slurm --jobs 1 --time-limit 1")
	if rows := rowsOf(t, "sweep.csv"); len(rows) != 2 || !strings.Contains(rows[0]["status"], "the job's time limit") || rows[1]["status"] != "ok" {
		t.Errorf("the rows are %v", rows)
	}
}

func slurmStops(t *testing.T) {
	const line = "sweep s.toml --vary world.frames=1,100000000 --on slurm --jobs 1 -o out/{case}.pc2 --step 1000000"
	if _, stderr := drape(t, exitFailed, line+" --partition absent"); !strings.Contains(stderr, "nvalid partition") {
		t.Error(stderr)
	}
	var stderr bytes.Buffer
	cmd := child(t, line)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, "the second case", func() bool { return exists("sweep.csv")() && len(rowsOf(t, "sweep.csv")) == 1 })
	slurmSays(t, "scancel --nodelist=n1")
	if err := cmd.Wait(); err == nil || !strings.Contains(stderr.String(), "ended early") || len(rowsOf(t, "sweep.csv")) != 1 {
		t.Errorf("%v: %s%s", err, &stderr, read(t, "sweep.csv"))
	}
}
