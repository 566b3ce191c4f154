if get_option('kirin')
    global_dependencies += dependency('kirin', fallback: ['kirin', 'kirin_dep'])
    global_args += '-DMKXPZ_KIRIN'
    global_sources += files(
        'blt_source.cpp',
        'disk_paths.cpp',
        'files.cpp',
        'ruby_api.cpp',
        'ruby_files.cpp',
        'ruby_files_glob.cpp',
        'ruby_files_paths.cpp',
        'session.cpp',
        'sparse.cpp',
        'sprite_tiles.cpp',
        'tile_pool.cpp',
        'tilemap_tiles.cpp',
    )
endif
