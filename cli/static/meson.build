# Loading shared libraries takes longer than a small job, so the command is one static file where
# the system has the archives for that. Sanitizers need the dynamic loader.
wanted = get_option('static_program').disable_auto_if(get_option('b_sanitize') != 'none')

archives = [dependency('threads')]
foreach name : ['glib-2.0'] + needed_packages
  archives += dependency(name, static: true, include_type: 'system', required: wanted)
endforeach
foreach name : needed_files.keys()
  archives += compiler.find_library(name, static: true, required: wanted)
endforeach

is_static = wanted.allowed()
foreach archive : archives
  is_static = is_static and archive.found()
endforeach
is_static = is_static and compiler.links(
  'int main(void) { return 0; }',
  args: ['-fPIE', '-static-pie'],
  dependencies: archives,
  name: 'a static program',
)
assert(is_static or not wanted.enabled(), 'the program cannot be linked statically here')

static_linkage = {
  'sources': files('no_users.c'),
  'objects': core.extract_all_objects(recursive: true),
  'include_directories': program_headers,
  'dependencies': archives,
  'c_args': '-fPIE',
  'link_args': ['-static-pie', '-Wl,--gc-sections'],
}
