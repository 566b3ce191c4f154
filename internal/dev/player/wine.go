package player

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// isWindows reports whether a player is a build for Windows, which runs under Wine.
func isWindows(executable string) bool { return filepath.Ext(executable) == ".exe" }

// inWine returns the command that starts a Windows player in a stage. Wine passes on only
// the standard streams, so the reports come by standard output.
func (r Run) inWine(ctx context.Context, executable, stage string, reports *os.File) (*exec.Cmd, error) {
	if os.Getenv("WINEPREFIX") == "" || os.Getenv("DISPLAY") == "" {
		return nil, errors.New("a Windows player needs a display and a Wine prefix: put `xvfb-run -a .ci/wine` before the command")
	}
	// It reads the mkxp.json that lies beside it, and its libraries may lie there too.
	libraries, err := filepath.Glob(filepath.Join(filepath.Dir(executable), "*.dll"))
	for _, file := range append(libraries, executable) {
		err = errors.Join(err, os.Symlink(file, filepath.Join(stage, filepath.Base(file))))
	}
	cmd := exec.CommandContext(ctx, "wine", onDriveZ(filepath.Join(stage, filepath.Base(executable))))
	cmd.Stdout = reports
	cmd.Env = os.Environ()
	for _, variable := range append(r.environment(), "LOCALAPPDATA="+filepath.Join(r.Home, "cache")) {
		if name, value, _ := strings.Cut(variable, "="); !strings.HasPrefix(name, "MESA_") {
			variable = name + "=" + onDriveZ(value)
		}
		cmd.Env = append(cmd.Env, variable)
	}
	return cmd, err
}

// adaptToWine changes the settings of mkxp.json for a Windows player.
func (r Run) adaptToWine(settings map[string]any) {
	for name, value := range settings {
		settings[name] = settingOnDriveZ(value)
	}
	// No variable moves its saves, and players that run at once must not share them.
	settings["dataPathOrg"] = strings.ReplaceAll(r.Home, "/", "-")
}

// onDriveZ spells an absolute path as Wine's programs know it, and leaves other text alone.
func onDriveZ(text string) string {
	if filepath.IsAbs(text) {
		return "Z:" + text
	}
	return text
}

// settingOnDriveZ is onDriveZ for a value of mkxp.json.
func settingOnDriveZ(setting any) any {
	var list []any
	switch value := setting.(type) {
	case string:
		return onDriveZ(value)
	case []string:
		for _, item := range value {
			list = append(list, onDriveZ(item))
		}
	case []any:
		for _, item := range value {
			list = append(list, settingOnDriveZ(item))
		}
	}
	if list == nil {
		return setting
	}
	return list
}
