project('kirin', 'c', version: files('packaging/version.txt'), license: 'MIT', meson_version: '>=0.61.0')

# packaging/kirin-build does the compiling. It runs on this machine, whatever
# the environment tells Go about the target.
native_go = {'GOOS': '', 'GOARCH': '', 'CGO_ENABLED': '0', 'GOWORK': 'off'}
kirin_build = [
    find_program('go', native: true), '-C', meson.current_source_dir(), 'run', './packaging/kirin-build',
    '--os=' + host_machine.system(), '--arch=' + host_machine.cpu_family(), '--out=' + meson.current_build_dir(),
]
foreach word : meson.get_compiler('c').cmd_array() + get_option('c_args')
    kirin_build += '--cc=' + word
endforeach
foreach flag : get_option('c_link_args')
    kirin_build += '--ldflag=' + flag
endforeach

names = {}
foreach line : run_command(kirin_build, 'names', env: native_go, check: true).stdout().strip().split('\n')
    names += {line.split('=')[0]: line.split('=')[1]}
endforeach
import('fs').read('include/kirin.h') # its ABI version is in those names

libdir = get_option('libdir')
bindir = get_option('bindir')
windows = host_machine.system() == 'windows'
want_static = get_option('default_library') != 'shared' and names['static'] != ''
want_shared = get_option('default_library') != 'static' or not want_static
# A subproject installs only what its parent needs in order to run.
standalone = not meson.is_subproject()

# Each product: its files, and where each is installed.
products = {}
if want_shared and names['link'] == ''
    products += {'shared': [[names['shared']], [libdir]]}
elif want_shared
    products += {'shared': [[names['shared'], names['link']],
                            [windows ? bindir : libdir, windows and standalone ? libdir : false]]}
endif
if want_static
    products += {'static': [[names['static']], [libdir]]}
endif
if get_option('commands').disable_auto_if(not standalone or host_machine.system() == 'android').allowed()
    foreach command : ['kirin', 'kirin-patch']
        products += {command: [[command + names['exe']], [bindir]]}
    endforeach
endif

built = {}
foreach product, files : products
    built += {product: custom_target(product,
        command: [kirin_build, '--depfile=' + meson.current_build_dir() / product + '.d', product],
        env: native_go,
        depfile: product + '.d',
        output: files[0],
        build_by_default: true,
        install: standalone or product != 'static',
        install_dir: files[1],
    )}
endforeach

kirin_dep = declare_dependency(
    include_directories: 'include',
    link_with: want_shared ? built['shared'][-1] : built['static'],
    link_args: want_shared ? [] : names['static_libs'].split(),
    variables: {'library': want_shared ? 'shared' : 'static'},
)
meson.override_dependency('kirin', kirin_dep)

if standalone
    install_headers('include/kirin.h')
    if want_shared and not windows and names['link'] != ''
        install_symlink(names['link'], pointing_to: names['shared'], install_dir: libdir)
    endif
    custom_target('metadata',
        command: [kirin_build, '--prefix=' + get_option('prefix'), '--libdir=' + libdir, '--bindir=' + bindir,
                  '--includedir=' + get_option('includedir'), 'metadata'],
        env: native_go,
        depends: built.get('shared', built.get('static', [])),
        output: ['kirin.pc', 'kirin-config.cmake', 'kirin-config-version.cmake'],
        install: true,
        install_dir: [libdir / 'pkgconfig', libdir / 'cmake/kirin', libdir / 'cmake/kirin'],
    )
endif
