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
libcli_a_SOURCES += src/cli/wscrun_usage.c src/cli/wscrun_usage.h src/cli/modes.h
libcli_a_SOURCES += src/cli/console.c src/cli/console.h
libcli_a_SOURCES += src/cli/mode_dry.c
libcli_a_SOURCES += src/cli/mode_once.c
libcli_a_SOURCES += src/cli/session.c src/cli/session.h
libcli_a_SOURCES += src/cli/trace.c src/cli/trace.h
bin_PROGRAMS += wscrun
wscrun_SOURCES = src/cli/wscrun.c
wscrun_LDADD = libcli.a $(WSC_LIBS)
libcli_a_SOURCES += src/cli/batch_file.c src/cli/batch_file.h
libcli_a_SOURCES += src/cli/log.c src/cli/log.h
libcli_a_SOURCES += src/cli/outlet.c src/cli/outlet.h
libcli_a_SOURCES += src/cli/progress.c src/cli/progress.h
libcli_a_SOURCES += src/cli/mode_batch.c
libcli_a_SOURCES += src/cli/mode_serve.c
libcli_a_SOURCES += src/cli/mode_submit.c
libcli_a_SOURCES += src/cli/mode_worker.c
libcli_a_SOURCES += src/cli/cmd_runs.c src/cli/run_list.c src/cli/run_list.h
libcli_a_SOURCES += src/cli/cmd_copy.c
libcli_a_SOURCES += src/cli/mode_gateway.c
libcli_a_SOURCES += src/cli/cmd_check.c
libcli_a_SOURCES += src/cli/cmd_model.c
libcli_a_SOURCES += src/cli/cmd_learn.c
libcli_a_SOURCES += src/cli/cmd_simulate.c
libcli_a_SOURCES += src/cli/cmd_solve.c
libcli_a_SOURCES += src/cli/cmd_import.c
libcli_a_SOURCES += src/cli/cmd_explain.c
libcli_a_SOURCES += src/cli/cmd_report.c
libcli_a_SOURCES += src/cli/solve_pomdp.c src/cli/solve_pomdp.h

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completion/wsc completion/wscrun
zshcompletion_DATA = completion/_wsc
CLEANFILES = $(bashcompletion_DATA) $(zshcompletion_DATA)

completion/wsc completion/wscrun: wsc$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./wsc completion bash >$@
completion/_wsc: wsc$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./wsc completion zsh >$@

