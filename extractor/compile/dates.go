package compile

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// period is the day, week or month of a note. The zero value is undated.
type period struct {
	label       string    // as in 2025-01-15, 2025-W03 or 2025-01
	first, last time.Time // days, in UTC
}

func (p period) isDated() bool { return p.label != "" }

var isoDate = memo.Regexp(`(?:^|\D)(\d{4}-(?:[Ww]\d\d|\d\d(?:-\d\d)?))(?:\D|$)`)

// findPeriod reads the first date in text: 2025-01-15, 2025-W03 or 2025-01.
func findPeriod(text string) period {
	found := isoDate().FindStringSubmatch(text)
	if found == nil {
		return period{}
	}
	label := strings.ToUpper(found[1])
	if year, week, ok := strings.Cut(label, "-W"); ok {
		return weekPeriod(label, year, week)
	}
	if day, err := time.Parse(time.DateOnly, label); err == nil {
		return period{label, day, day}
	}
	if month, err := time.Parse("2006-01", label); err == nil {
		return period{label, month, month.AddDate(0, 1, -1)}
	}
	return period{}
}

// periodOfName reads the date in a file's name. Its year must be from 1900 to 2199, so that
// the numbers in "adr-0007-02" or "ISO-9001-12" are not taken for a date.
func periodOfName(name string) period {
	if p := findPeriod(name); 1900 <= p.last.Year() && p.first.Year() < 2200 {
		return p
	}
	return period{}
}

// weekPeriod returns an ISO 8601 week, or the zero period if the year has no such week.
func weekPeriod(label, yearDigits, weekDigits string) period {
	year, _ := strconv.Atoi(yearDigits)
	week, _ := strconv.Atoi(weekDigits)
	fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC) // always in week 1
	daysAfterMonday := (int(fourth.Weekday()) + 6) % 7
	monday := fourth.AddDate(0, 0, 7*(week-1)-daysAfterMonday)
	if y, w := monday.ISOWeek(); y != year || w != week {
		return period{}
	}
	return period{label, monday, monday.AddDate(0, 0, 6)}
}

// dayRange is the days to take notes from, both ends included. A zero time sets no limit at its end.
type dayRange struct {
	from, to time.Time
}

func newDayRange(from, to time.Time) (dayRange, error) {
	day := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
	r := dayRange{day(from), day(to)}
	if !r.to.IsZero() && r.from.After(r.to) {
		return r, fmt.Errorf("the date range is empty: from %s to %s",
			from.Format(time.DateOnly), to.Format(time.DateOnly))
	}
	return r, nil
}

// overlaps reports whether a period has a day in the range. An undated one counts only if
// the range has no limit.
func (r dayRange) overlaps(p period) bool {
	if r.from.IsZero() && r.to.IsZero() {
		return true
	}
	return p.isDated() && !p.last.Before(r.from) && (r.to.IsZero() || !p.first.After(r.to))
}
