#include "host.h"
#include "kirin/hooks.h"

#include <fstream>

void Bitmap::saveToFile(const char *filename) {
    std::ofstream(host.fileSystem.normalize(filename, true, true)) << bytes;
}
