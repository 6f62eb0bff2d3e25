package validation

import "testing"

// The large meshes take minutes, and are left to the report command.
func TestCases(t *testing.T) {
	for _, c := range Cases() {
		for _, trial := range c.Trials() {
			if !trial.Large {
				t.Run(c.Name+"/"+string(trial.Setting), func(t *testing.T) { check(t, trial) })
			}
		}
	}
}

func check(t *testing.T, trial Trial) {
	if testing.Short() && trial.Name != "free fall" {
		t.Skip("too long for -short")
	}
	t.Parallel()
	report := trial.Run()
	if report.Err != nil || len(report.Rows) == 0 {
		t.Fatalf("%d rows, and error %v", len(report.Rows), report.Err)
	}
	for _, row := range report.Rows {
		t.Logf("%s: %.5g, wanted %s; %.2f%% kept", row.Name, row.Measured, row.Target, 100*row.Kept)
		if !row.Holds && row.Cause == "" {
			t.Errorf("%s is out of range", row.Name)
		}
	}
}
