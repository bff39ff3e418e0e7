libwsc_a_SOURCES += src/store/journal.h src/store/record.h src/store/store.h
