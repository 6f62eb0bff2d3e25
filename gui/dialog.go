package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// dialog asks for a file, and then sends a command with it.
type dialog struct {
	open, fresh  bool
	command      Command
	folder, name string
	entries      []os.DirEntry
	problem      string
}

func dialogTitle(kind CommandKind) string {
	return map[CommandKind]string{
		Open: "Open a mesh or a scene", Save: "Save the scene", Export: "Bake", Screenshot: "Save a screenshot",
		AddCloth: "Cloth from a file", AddSoft: "Soft body from a file", AddRigid: "Collider from a file", BorrowClip: "Clip from a file",
	}[kind]
}

func (d *dialog) writes() bool {
	return d.command.Kind == Save || d.command.Kind == Export || d.command.Kind == Screenshot
}

// exportFormat is a choice in the export dialog.
type exportFormat struct{ ending, about string }

func exportFormats() []exportFormat {
	return []exportFormat{
		{".glb", "glTF, with materials (.glb)"}, {".usda", "USD stage (.usda)"},
		{".pc2", "Point cache (.pc2)"}, {".mdd", "Point cache (.mdd)"},
		{"/%04d.obj", "OBJ sequence"}, {"/%04d.ply", "PLY sequence"}, {"/%04d.vtk", "VTK sequence, with strain and stress"},
	}
}

func (p *Panel) ask(kind CommandKind) {
	d, status := &p.dialog, &p.model.Status
	d.open, d.fresh, d.name = true, true, ""
	d.command = Command{Kind: kind, Frame: status.Frames, Step: 1}
	if d.writes() {
		d.name = status.Name + map[CommandKind]string{Save: ".toml", Export: ".glb", Screenshot: ".png"}[kind]
	}
	if d.folder == "" || kind == Save && status.Path != "" {
		d.folder = filepath.Dir(status.Path)
	}
	d.enter(d.folder)
}

// enter lists a folder, its own folders first.
func (d *dialog) enter(folder string) {
	folder, err := filepath.Abs(folder)
	d.entries, d.problem = nil, ""
	if err == nil {
		d.folder = folder
		d.entries, err = os.ReadDir(folder)
	}
	if err != nil {
		d.problem = err.Error()
	}
	var folders, files []os.DirEntry
	for _, e := range d.entries {
		switch {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			folders = append(folders, e)
		default:
			files = append(files, e)
		}
	}
	d.entries = slices.Concat(folders, files)
}

// path takes the name as a shell would: whole, from the home folder, or from the folder on show.
func (d *dialog) path() string {
	if rest, tilde := strings.CutPrefix(d.name, "~/"); tilde {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(d.name) {
		return d.name
	}
	return filepath.Join(d.folder, d.name)
}

func (p *Panel) fileDialog() (done bool) {
	d := &p.dialog
	wrapped(dimColor, d.folder)
	chosen := p.fileList()
	id := p.row("Name", "A name in this folder, or a whole path.")
	if d.fresh {
		imgui.SetKeyboardFocusHere()
		d.fresh = false
	}
	chosen = imgui.InputTextWithHint(id, "", &d.name, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil) || chosen
	if d.command.Kind == Export {
		p.exportOptions()
	}
	p.confirm(chosen)
	return !d.open
}

// confirm ends the dialog, or goes into a folder that was named. Only the button replaces a file.
func (p *Panel) confirm(chosen bool) {
	d := &p.dialog
	info, err := os.Stat(strings.ReplaceAll(d.path(), "%04d", "0000"))
	isFolder, verb := err == nil && info.IsDir(), "Open"
	if d.writes() && !isFolder {
		verb = map[bool]string{false: "Save", true: "Start"}[d.command.Kind == Export]
		if err == nil {
			verb, chosen = "Replace", false
			wrapped(warningColor, "There is already a file of this name.")
		}
	}
	if d.problem != "" {
		wrapped(errorColor, d.problem)
	}
	chosen = (p.button(verb, d.name != "") || chosen) && d.name != ""
	imgui.SameLine()
	switch {
	case p.cancelled():
		d.open = false
	case chosen && isFolder:
		d.enter(d.path())
		d.name = ""
	case chosen:
		d.open, d.command.Text = false, d.path()
		p.command(d.command)
		if d.command.Kind != Export { // a sequence's own folder is no place to start from
			d.folder = filepath.Dir(d.command.Text)
		}
	}
}

// fileList reports whether a file was double-clicked.
func (p *Panel) fileList() (chosen bool) {
	d := &p.dialog
	if !imgui.BeginListBoxV("##files", imgui.Vec2{X: -1, Y: 260 * p.scale}) {
		return false
	}
	defer imgui.EndListBox()
	if entry(-1, "..", "the folder above", false) {
		d.enter(filepath.Dir(d.folder))
	}
	for i, e := range d.entries {
		extension := strings.ToLower(filepath.Ext(e.Name()))
		switch {
		case e.IsDir():
			if entry(i, e.Name(), "folder", false) {
				d.enter(filepath.Join(d.folder, e.Name()))
				return false
			}
		case d.writes() || e.Type()&os.ModeSymlink != 0 || slices.Contains(p.model.Status.Opens, extension):
			if entry(i, e.Name(), "", e.Name() == d.name) {
				d.name, chosen = e.Name(), imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
			}
		}
	}
	return chosen
}

func (p *Panel) exportOptions() {
	d := &p.dialog
	shown, stem, names := "by the name's ending", d.name, []string(nil)
	for _, format := range exportFormats() {
		names = append(names, format.about)
		if strings.HasSuffix(d.name, format.ending) {
			shown, stem = format.about, strings.TrimSuffix(d.name, format.ending)
		}
	}
	if i, picked := p.choose("Format", shown, names, ""); picked {
		d.name = stem + exportFormats()[i].ending
	}
	p.whole("Frames", &d.command.Frame, 100000, "", "The scene is baked from frame 0 with its present settings.")
	p.whole("Frame step", &d.command.Step, 30, "", "Writes every Nth frame.")
	d.command.Step = max(d.command.Step, 1)
}
