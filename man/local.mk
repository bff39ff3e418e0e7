dist_man_MANS = \
  man/wsc-check.1 \
  man/wsc-completion.1 \
  man/wsc-copy.1 \
  man/wsc-explain.1 \
  man/wsc-export.1 \
  man/wsc-import.1 \
  man/wsc-learn.1 \
  man/wsc-model.1 \
  man/wsc-report.1 \
  man/wsc-runs.1 \
  man/wsc-scenario.5 \
  man/wsc-simulate.1 \
  man/wsc-solve.1 \
  man/wsc.1 \
  man/wscrun.1
