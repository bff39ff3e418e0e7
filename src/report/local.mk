libwsc_a_SOURCES += \
  src/report/curve.c src/report/curve.h \
  src/report/ledger.c src/report/ledger.h \
  src/report/report.c src/report/report.h \
  src/report/timeline.c src/report/timeline.h
