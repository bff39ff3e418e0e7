libwsc_a_SOURCES += \
  src/expr/eval.c src/expr/eval.h \
  src/expr/expr.c src/expr/expr.h \
  src/expr/lexer.c src/expr/lexer.h \
  src/expr/parse.c \
  src/expr/template.c src/expr/template.h \
  src/expr/value.c src/expr/value.h \
  src/expr/xpath.c src/expr/xpath.h
