package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
)

var (
	//go:embed page.html
	pageLayout string
	//go:embed page.css
	pageStyle string
)

// A point is on the curve's picture, whose plot spans 50 to 450 across, and 180 up to 20.
type point struct{ X, Y int }

func pointsOf(bars []Bar) (points []point) {
	for index, bar := range bars {
		if !bar.Unknown {
			points = append(points, point{across(index), 180 - int(160*bar.Share)})
		}
	}
	return points
}

func across(index int) int { return 70 + 90*index }

var pageTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"points": pointsOf, "across": across, "percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
}).Parse(pageLayout))

// HTML is one page that loads nothing and runs nothing. In VS Code it takes the theme's colours.
func (p Page) HTML() string {
	sum := sha256.Sum256([]byte(pageStyle))
	var page strings.Builder
	_ = pageTemplate.Execute(&page, map[string]any{ // a test holds that it executes
		"Page": p, "Empty": emptyPage, "Foot": pageFoot, "Style": template.CSS(pageStyle), //nolint:gosec // our own file
		"Policy": "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
	})
	return page.String()
}
