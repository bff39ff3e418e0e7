libwsc_a_SOURCES += src/scenario/wsdl.h
