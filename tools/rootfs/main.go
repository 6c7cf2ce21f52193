// Rootfs prints the files of the hosted image as a tar archive. The Dockerfile
// runs it, so that its image holds the same files as that of "cogarena package".
package main

import (
	"context"
	"log"
	"os"

	"cogarena/games"
	"cogarena/internal/pack"
)

func main() {
	files, err := pack.Source{Dir: "cmd/cogarena", Games: games.All()}.RootFS(context.Background())
	if err == nil {
		_, err = os.Stdout.Write(files)
	}
	if err != nil {
		log.Fatal(err)
	}
}
