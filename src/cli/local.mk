bin_PROGRAMS = wsc
noinst_LIBRARIES += libcli.a
wsc_SOURCES = src/cli/wsc.c
wsc_LDADD = libcli.a $(WSC_LIBS)

libcli_a_SOURCES =
libcli_a_SOURCES += src/cli/command.c src/cli/command.h
libcli_a_SOURCES += src/cli/help.c src/cli/help.h
libcli_a_SOURCES += src/cli/print.c src/cli/print.h
libcli_a_SOURCES += src/cli/subcommands.c src/cli/subcommands.h src/cli/subcommands.def
libcli_a_SOURCES += src/cli/cmd_completion.c
libcli_a_SOURCES += src/cli/setup.c src/cli/setup.h
libcli_a_SOURCES += src/cli/watch.c src/cli/watch.h
libcli_a_SOURCES += src/cli/learning.c src/cli/learning.h
libcli_a_SOURCES += src/cli/cmd_export.c
