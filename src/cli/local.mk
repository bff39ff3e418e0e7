bin_PROGRAMS = wsc wscrun
noinst_LIBRARIES += libcli.a
wsc_SOURCES = src/cli/wsc.c
wsc_LDADD = libcli.a $(WSC_LIBS)
wscrun_SOURCES = src/cli/wscrun.c
wscrun_LDADD = libcli.a $(WSC_LIBS)

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completion/wsc completion/wscrun
zshcompletion_DATA = completion/_wsc
CLEANFILES = $(bashcompletion_DATA) $(zshcompletion_DATA)

completion/wsc completion/wscrun: wsc$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./wsc completion bash >$@
completion/_wsc: wsc$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./wsc completion zsh >$@

libcli_a_SOURCES = \
  src/cli/batch_file.c src/cli/batch_file.h \
  src/cli/cmd_check.c \
  src/cli/cmd_completion.c \
  src/cli/cmd_copy.c \
  src/cli/cmd_explain.c \
  src/cli/cmd_export.c \
  src/cli/cmd_import.c \
  src/cli/cmd_learn.c \
  src/cli/cmd_model.c \
  src/cli/cmd_report.c \
  src/cli/cmd_runs.c \
  src/cli/cmd_simulate.c \
  src/cli/cmd_solve.c \
  src/cli/command.c src/cli/command.h \
  src/cli/console.c src/cli/console.h \
  src/cli/help.c src/cli/help.h \
  src/cli/learning.c src/cli/learning.h \
  src/cli/log.c src/cli/log.h \
  src/cli/mode_batch.c \
  src/cli/mode_dry.c \
  src/cli/mode_gateway.c \
  src/cli/mode_once.c \
  src/cli/mode_serve.c \
  src/cli/mode_submit.c \
  src/cli/mode_worker.c \
  src/cli/modes.h \
  src/cli/outlet.c src/cli/outlet.h \
  src/cli/print.c src/cli/print.h \
  src/cli/progress.c src/cli/progress.h \
  src/cli/run_list.c src/cli/run_list.h \
  src/cli/session.c src/cli/session.h \
  src/cli/setup.c src/cli/setup.h \
  src/cli/solve_pomdp.c src/cli/solve_pomdp.h \
  src/cli/subcommands.c src/cli/subcommands.def src/cli/subcommands.h \
  src/cli/trace.c src/cli/trace.h \
  src/cli/watch.c src/cli/watch.h \
  src/cli/wscrun_usage.c src/cli/wscrun_usage.h
