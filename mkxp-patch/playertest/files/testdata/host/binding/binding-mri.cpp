// The module Host, on which player.rb builds the methods that the tests call.
#include "host.h"

#include <ruby.h>
#include <unistd.h>

namespace {

VALUE text(const std::string &bytes) {
    return rb_utf8_str_new(bytes.data(), bytes.size());
}

// Calls work(name), and raises in Ruby what it throws.
template <class Work> VALUE withName(VALUE name, Work work) {
    const char *path = StringValueCStr(name);
    VALUE error;
    try {
        return work(path);
    } catch (const Exception &e) {
        const char *const classes[] = {"Errno::ENOENT", "PHYSFSError", "SDLError"};
        error = rb_exc_new_str(rb_path2class(classes[e.type]), text(e.message));
    }
    rb_exc_raise(error);
}

VALUE decode(VALUE, VALUE name) {
    return withName(name, [](const char *path) {
        FileSystem::OpenHandler handler{{"\x89PNG", "RIFF", "OggS"}, ""};
        host.fileSystem.openRead(handler, path);
        return handler.bytes.empty() ? Qnil : text(handler.bytes);
    });
}

VALUE read(VALUE, VALUE name) {
    return withName(name, [](const char *path) {
        SDL_RWops ops;
        host.fileSystem.openReadRaw(ops, path, false);
        return text(readAll(ops));
    });
}

VALUE save(VALUE, VALUE name, VALUE bytes) {
    return withName(name, [&](const char *path) {
        Bitmap{std::string(RSTRING_PTR(bytes), RSTRING_LEN(bytes))}.saveToFile(path);
        return Qnil;
    });
}

VALUE exists(VALUE, VALUE name) {
    return withName(name, [](const char *path) { return host.fileSystem.exists(path) ? Qtrue : Qfalse; });
}

VALUE desensitize(VALUE, VALUE name) {
    return withName(name, [](const char *path) { return text(host.fileSystem.desensitize(path)); });
}

VALUE mount(VALUE, VALUE name, VALUE point) {
    const char *at = NIL_P(point) ? nullptr : StringValueCStr(point);
    return withName(name, [&](const char *path) { return host.fileSystem.addPath(path, at, true), name; });
}

VALUE unmount(VALUE, VALUE name) {
    return withName(name, [&](const char *path) { return host.fileSystem.removePath(path, true), name; });
}

VALUE reload(VALUE) {
    return host.fileSystem.reloadPathCache(), Qnil;
}

VALUE changeFolder(VALUE, VALUE name) {
    return INT2FIX(chdir(StringValueCStr(name)));
}

void mriBindingInit() {
    const VALUE module = rb_define_module("Host");
    rb_define_module_function(module, "decode", decode, 1);
    rb_define_module_function(module, "read", read, 1);
    rb_define_module_function(module, "save", save, 2);
    rb_define_module_function(module, "exists", exists, 1);
    rb_define_module_function(module, "desensitize", desensitize, 1);
    rb_define_module_function(module, "mount", mount, 2);
    rb_define_module_function(module, "unmount", unmount, 1);
    rb_define_module_function(module, "reload", reload, 0);
    rb_define_module_function(module, "chdir", changeFolder, 1);
    rb_define_const(module, "INI", text(host.config.iniText));
    rb_define_const(module, "SCRIPT", text(host.config.raw.members.at("customScript").text));
    rb_require(PLAYER_RB);
}

} // namespace

void mriBindingExecute() {
    RUBY_INIT_STACK;
    ruby_init();
    const char *arguments[] = {"host", "--disable-gems", "-EUTF-8:UTF-8", "-eHost.play"};
    void *program = ruby_options(4, const_cast<char **>(arguments));
    mriBindingInit();
    ruby_run_node(program);
}
