// Command kirin-patch puts Kirin into a copy of mkxp-z's source, or takes it out.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"kirin/packaging"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/pflag"
)

const usage = `Usage: kirin-patch [--check] [--diff] [--undo] DIR

Puts Kirin into the copy of mkxp-z in DIR, or in a folder below it: adds the
bridge as src/kirin/, and the lines that call it. Running it again replaces what
an earlier run, of any release, put there. If any line has no place, nothing
changes.

Exit status: 0 done, 1 failed or out of date, 2 wrong usage.

`

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet("kirin-patch", pflag.ContinueOnError)
	diff := flags.Bool("diff", false, "print the changes and make none")
	check := flags.Bool("check", false, "change nothing, and fail if a run would")
	undo := flags.Bool("undo", false, "take Kirin out again")
	showVersion := flags.Bool("version", false, "print the release")
	help := flags.BoolP("help", "h", false, "print this")
	err := flags.Parse(args)
	if *help {
		fmt.Fprint(stdout, usage, flags.FlagUsages())
		return 0
	}
	if *showVersion {
		fmt.Fprintln(stdout, "kirin-patch version", packaging.Version())
		return 0
	}
	if err != nil || flags.NArg() != 1 {
		if err != nil {
			fmt.Fprintln(stderr, "kirin-patch:", err)
		}
		fmt.Fprint(stderr, usage, flags.FlagUsages())
		return 2
	}
	if err := patch(flags.Arg(0), *check, *diff, *undo, stdout, stderr); err != nil {
		fmt.Fprintln(stderr, "kirin-patch:", err)
		return 1
	}
	return 0
}

func patch(dir string, check, diff, undo bool, stdout, stderr io.Writer) error {
	root, err := findPlayer(dir)
	if err != nil {
		return err
	}
	changes, err := plan(root, undo)
	if err != nil {
		return fmt.Errorf("nothing was changed in %s:\n%w", root, err)
	}
	if !undo && !hasBuildFile(root) {
		fmt.Fprintf(stderr, "kirin-patch: warning: %s has no meson.build and no mkxp-z.mk beside it, so no build file is hooked. "+
			"Define MKXPZ_KIRIN and compile %s/*.cpp yourself, or the player stays stock.\n", root, bridgeDir)
	}
	if diff {
		err = printDiff(stdout, dir, changes)
	}
	if check {
		return errors.Join(err, requireNone(root, changes))
	} else if diff {
		return err
	}
	if err := commit(changes); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "%s: %d files changed\n", root, len(changes))
	return nil
}

func requireNone(root string, changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	var paths strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&paths, "\n  %s", c.path)
	}
	return fmt.Errorf("%s is out of date. Run kirin-patch without --check, which will change:%s", root, &paths)
}

// printDiff prints the changes with paths relative to dir.
func printDiff(w io.Writer, dir string, changes []change) error {
	for _, c := range changes {
		name, err := filepath.Rel(dir, c.path)
		if err != nil {
			return err
		}
		label := func(side, text string) string {
			if text == "" {
				return "/dev/null"
			}
			return side + filepath.ToSlash(name)
		}
		fmt.Fprint(w, udiff.Unified(label("a/", c.before), label("b/", c.after), c.before, c.after))
	}
	return nil
}
