package drill

// TestPassed stands for a test's result where a case would have a value.
const TestPassed = "a pass"

// Framed is for a source that is no drill file: it gives the main file its heading and its confidence line.
func (d *Instance) Framed(code string) string { return d.frame(code) }
