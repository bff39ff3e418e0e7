libwsc_a_SOURCES += src/report/curve.c
libwsc_a_SOURCES += src/report/curve.h
libwsc_a_SOURCES += src/report/ledger.c
libwsc_a_SOURCES += src/report/ledger.h
libwsc_a_SOURCES += src/report/report.c
libwsc_a_SOURCES += src/report/report.h
libwsc_a_SOURCES += src/report/timeline.c
libwsc_a_SOURCES += src/report/timeline.h
