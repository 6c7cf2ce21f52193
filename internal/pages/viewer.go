package pages

import (
	"context"
	"io"
	"net/http"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/internal/listen"
	"cogarena/internal/viewer"
	"cogarena/internal/viewer/ask"
)

// FileID is the viewer's name for the episode that FileHandler serves.
const FileID = "file"

// FileHandler serves the viewer for one replay, or one folder that --out wrote, and the runs, to which asking again
// adds. Its root leads to start.
func FileHandler(service *arena.Service, guard *listen.Guard, path, start string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", Handler(service, guard))
	mux.Handle("GET /{$}", http.RedirectHandler(start, http.StatusFound))
	open := func(ctx context.Context, _ string) (*arena.Episode, error) { return service.Open(ctx, path) }
	mux.Handle(viewer.LibraryPath+FileID+"/", serveViewer(service, guard, open))
	return mux
}

// serveViewer serves the viewer, at viewer.LibraryPath, for any episode that open finds.
func serveViewer(
	service *arena.Service, guard *listen.Guard, open func(ctx context.Context, name string) (*arena.Episode, error),
) http.Handler {
	return viewer.Library(service.Games, func(ctx context.Context, name string) (shown viewer.Episode, err error) {
		opened, err := open(ctx, name)
		if err != nil {
			return shown, err
		}
		recording, err := opened.Replay()
		if err != nil {
			return shown, err
		}
		shown.Replay, shown.Only, shown.Failed = recording.Bytes, opened.OnlyPart(), opened.Failed
		shown.Overlays, shown.Ask = opened.Overlays, ask.Handler(service, guard, opened, ".")
		if opened.Run != 0 {
			shown.Run = &viewer.RunLink{
				Run: opened.Run, Episode: opened.Name, Path: RunPath(opened.Run), Fork: opened.ForkTurn(),
			}
			if of := opened.ForkOf; of != nil {
				shown.Run.Original, shown.Run.OriginalPath = of.Episode, viewer.Link(of.Episode, of.Tick, -1)
			}
		}
		shown.Review = func(seat string) (analysis.Options, error) {
			return opened.ReviewOptions(recording.Protocol.Game(), recording.Replay, seat)
		}
		if opened.Log == nil {
			return shown, nil
		}
		log, err := opened.Log()
		if err != nil {
			return shown, err
		}
		defer log.Close()
		shown.Decisions, err = io.ReadAll(log)
		return shown, err
	})
}
