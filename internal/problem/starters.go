package problem

func (l *loader) readStarters() {
	list := l.spec.Get("starters")
	l.Starters = l.readFileList(list, "starters")
	if list.Exists() && len(l.Starters) == 0 {
		list.Failf("there is no file among the starters; leave the key out to have starters generated")
	}
	// No fingerprint reads the starters. Opening them here also makes them part of a snapshot of the problem.
	for _, file := range l.Starters {
		if _, err := file.Data.Head(0); err != nil {
			list.Failf("%v", err)
		}
	}
}
