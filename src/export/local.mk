libwsc_a_SOURCES += src/export/export.c src/export/export.h
libwsc_a_SOURCES += src/export/markup.c src/export/markup.h
libwsc_a_SOURCES += src/export/names.c src/export/names.h
libwsc_a_SOURCES += src/export/layout.c src/export/layout.h
libwsc_a_SOURCES += src/export/captions.c src/export/captions.h
libwsc_a_SOURCES += src/export/dot.c src/export/dot.h
libwsc_a_SOURCES += src/export/svg.c src/export/svg.h
libwsc_a_SOURCES += src/export/wire.c src/export/wire.h
