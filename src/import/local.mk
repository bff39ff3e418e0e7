libwsc_a_SOURCES += \
  src/import/import.c src/import/import.h \
  src/import/openapi.c src/import/openapi.h \
  src/import/openapi_request.c \
  src/import/skeleton.c src/import/skeleton.h \
  src/import/spec.c src/import/spec.h \
  src/import/wsdl.c
