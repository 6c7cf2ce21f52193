// Package route chooses a model's provider from its name or from the environment.
package route

import "cogarena/model"

// The routes.
var (
	Named  = model.Named
	Hosted = model.Hosted
	Warm   = model.Warm
)
