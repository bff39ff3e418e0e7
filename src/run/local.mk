libwsc_a_SOURCES += src/run/secrets.h
libwsc_a_SOURCES += src/run/mock.h
libwsc_a_SOURCES += src/run/call.h
libwsc_a_SOURCES += src/run/classify.h
libwsc_a_SOURCES += src/run/example.h
libwsc_a_SOURCES += src/run/memory.c
libwsc_a_SOURCES += src/run/machine.c src/run/machine.h
libwsc_a_SOURCES += src/run/gateway_message.c src/run/gateway_message.h
