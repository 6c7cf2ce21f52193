package pages

import (
	"fmt"
	"maps"
	"net/url"
	"strconv"
)

const rowsPerPage = 100

// paging says which rows of a long table are shown, and links to the others.
type paging struct{ Range, Previous, Next string }

// pageOf picks the rows of the query's page, counted from 0. A file has no query, and gets them all.
func pageOf[Row any](rows []Row, query url.Values, fragment string) (shown []Row, p paging) {
	if query == nil || len(rows) <= rowsPerPage {
		return rows, paging{Range: strconv.Itoa(len(rows))}
	}
	number, _ := strconv.Atoi(query.Get("page"))
	last := (len(rows) - 1) / rowsPerPage
	number = min(max(number, 0), last)
	from, to := number*rowsPerPage, min((number+1)*rowsPerPage, len(rows))
	p.Range = fmt.Sprintf("%d to %d of %d", from+1, to, len(rows))
	if number > 0 {
		p.Previous = linkWith(query, url.Values{"page": {strconv.Itoa(number - 1)}}) + fragment
	}
	if number < last {
		p.Next = linkWith(query, url.Values{"page": {strconv.Itoa(number + 1)}}) + fragment
	}
	return rows[from:to], p
}

// linkWith is a link to the same page with some of its query changed. A key with no values is dropped.
func linkWith(query, changes url.Values) string {
	changed := url.Values{}
	maps.Copy(changed, query)
	maps.Copy(changed, changes)
	return "?" + changed.Encode()
}
