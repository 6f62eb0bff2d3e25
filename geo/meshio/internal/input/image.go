package input

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format
)

// DecodeImage decodes a PNG, JPEG, BMP or WebP image that belongs to f's model.
func (f *File) DecodeImage(data []byte) (image.Image, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a PNG, JPEG, BMP or WebP image")
	case err != nil:
		return nil, err
	case size.Width < 1 || size.Height < 1:
		return nil, errors.New("the image is empty")
	case size.Width > MaxPixels/size.Height:
		return nil, fmt.Errorf("%d x %d pixels are over the limit of 8192 x 8192", size.Width, size.Height)
	case size.Width*size.Height > MaxModelPixels-f.loader.pixels:
		return nil, errors.New("the model's textures are over the limit of 268 million pixels in all")
	}
	f.loader.pixels += size.Width * size.Height
	decoded, _, err := image.Decode(bytes.NewReader(data))
	return decoded, err
}

// Texture loads an image that f names at a line. Where it cannot, it warns and
// returns nil.
func (f *File) Texture(line int, name string) image.Image {
	found, ok := f.Find(name)
	if !ok {
		f.Warnf(line, "texture %s is missing", Quote(name))
		return nil
	}
	decoded, seen := f.loader.images[found]
	if !seen {
		var err error
		decoded, err = f.loader.Image(found)
		if err != nil {
			f.Warnf(line, "a texture is left out: %v", err)
		}
		f.loader.images[found] = decoded
	}
	return decoded
}

// Image reads and decodes an image file.
func (l *Loader) Image(name string) (image.Image, error) {
	file, err := l.Open(name)
	if err != nil {
		return nil, err
	}
	decoded, err := file.DecodeImage(file.Data)
	if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	return decoded, nil
}
