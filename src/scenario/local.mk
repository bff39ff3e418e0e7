libwsc_a_SOURCES += \
  src/scenario/amount.c \
  src/scenario/answer.c \
  src/scenario/bind.c \
  src/scenario/declarations.c \
  src/scenario/expressions.c \
  src/scenario/inputs.c src/scenario/inputs.h \
  src/scenario/load.c \
  src/scenario/loader.h \
  src/scenario/merge.c src/scenario/merge.h \
  src/scenario/outcomes.c \
  src/scenario/providers.c \
  src/scenario/read.c \
  src/scenario/request.c \
  src/scenario/scenario.c src/scenario/scenario.h \
  src/scenario/service.c \
  src/scenario/syntax.c src/scenario/syntax.h \
  src/scenario/tree.c src/scenario/tree.h \
  src/scenario/world.c src/scenario/world.h \
  src/scenario/wsdl.c src/scenario/wsdl.h \
  src/scenario/wsdl_body.c \
  src/scenario/wsdl_schema.c src/scenario/wsdl_schema.h \
  src/scenario/yaml.c
