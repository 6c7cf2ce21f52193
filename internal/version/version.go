// Package version holds the product's version.
package version

// Number is the release that this source is, or leads up to.
const Number = "0.1.0"
