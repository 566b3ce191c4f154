project('example', 'c', default_options: ['c_std=c99', 'warning_level=2', 'werror=true'])

kirin = dependency('kirin', fallback: ['kirin', 'kirin_dep'])
executable('example', 'example.c', 'png.c', dependencies: kirin, install: true)
