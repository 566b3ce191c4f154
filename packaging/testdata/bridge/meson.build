# Joins the bridge as the player's build does, but compiles only the loader.
project('loading', 'cpp', default_options: ['cpp_std=c++14'])

global_args = []
global_dependencies = []
global_sources = []
subdir('src/kirin')
executable('loading', 'loading.cpp', 'src/kirin/library.cpp', 'src/kirin/requirements.cpp',
           include_directories: 'src/kirin', cpp_args: global_args, dependencies: global_dependencies)
