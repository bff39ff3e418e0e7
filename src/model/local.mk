libwsc_a_SOURCES += src/model/belief.h
libwsc_a_SOURCES += src/model/hidden.h
libwsc_a_SOURCES += src/model/truth.h
