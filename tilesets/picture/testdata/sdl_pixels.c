/* Writes an image's pixels to standard output as the player gets them: loaded
 * by SDL_image, then converted to RGBA. */
#include <SDL_image.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    SDL_Surface *loaded = argc == 2 ? IMG_Load(argv[1]) : NULL;
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (!rgba) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    for (int y = 0; y < rgba->h; y++)
        fwrite((char *)rgba->pixels + (size_t)y * rgba->pitch, 4, rgba->w, stdout);
    return fflush(stdout) != 0;
}
