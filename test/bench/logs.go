package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// openAtEnd opens a log, which need not exist yet, to read what is written from now on.
func openAtEnd(path string) (*os.File, error) {
	log, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	if _, err := log.Seek(0, io.SeekEnd); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	return log, nil
}

// awaitLine follows a log until it is content with a line, or ctx ends.
func awaitLine(ctx context.Context, log *os.File, content func(line string) bool) error {
	reader := bufio.NewReaderSize(log, 1<<16)
	for line := ""; ctx.Err() == nil; {
		more, err := reader.ReadString('\n')
		line += more
		switch {
		case errors.Is(err, io.EOF):
			time.Sleep(2 * time.Millisecond)
		case err != nil:
			return err
		case content(line):
			return nil
		default:
			line = ""
		}
	}
	return fmt.Errorf("cannot follow %s: %w", log.Name(), ctx.Err())
}
