if get_option('kirin')
    kirin = dependency('kirin', fallback: ['kirin', 'kirin_dep'])
    global_dependencies += kirin
    if kirin.type_name() == 'internal'
        kirin_static = kirin.get_variable(internal: 'library', default_value: 'static') == 'static'
    else
        # Only libkirin.a shows this function.
        kirin_static = meson.get_compiler('cpp').has_function('kirin_set_error', dependencies: kirin)
    endif
    # The bridge then names none of the library's symbols, so the linker leaves it out.
    # Meson still builds it, and lets the player find it from the build folder.
    if not kirin_static
        global_args += '-DMKXPZ_KIRIN_DLOPEN'
        if host_machine.system() != 'windows'
            global_dependencies += meson.get_compiler('cpp').find_library('dl', required: false)
        endif
    endif
    global_args += '-DMKXPZ_KIRIN'
    global_sources += files(
        'blit_queue.cpp',
        'files.cpp',
        'gl_thread.cpp',
        'library.cpp',
        'mounts.cpp',
        'requirements.cpp',
        'ruby_api.cpp',
        'ruby_files.cpp',
        'ruby_files_paths.cpp',
        'ruby_signals.cpp',
        'session.cpp',
        'sparse_bitmap.cpp',
        'sparse_blit.cpp',
        'sparse_pixels.cpp',
        'sparse_plane.cpp',
        'sparse_sprite.cpp',
        'sparse_tilemap.cpp',
        'sprite_run.cpp',
        'stored_image.cpp',
        'temporary_pixels.cpp',
        'tile_pool.cpp',
    )
endif
