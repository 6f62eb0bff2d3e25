package validation

import "testing"

func TestCases(t *testing.T) {
	for _, c := range Cases() {
		t.Run(c.Name, func(t *testing.T) {
			if testing.Short() && c.Name != "free fall" {
				t.Skip("too long for -short")
			}
			t.Parallel()
			var report Report
			c.Run(&report)
			if report.Err != nil || len(report.Rows) == 0 {
				t.Fatalf("%d rows, and error %v", len(report.Rows), report.Err)
			}
			for _, row := range report.Rows {
				t.Logf("%s: %.5g, wanted %s", row.Name, row.Measured, row.Target)
				if !row.Holds() {
					t.Errorf("%s is out of range", row.Name)
				}
			}
		})
	}
}
