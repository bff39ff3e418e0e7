libwsc_a_SOURCES += src/expr/eval.c src/expr/eval.h
libwsc_a_SOURCES += src/expr/expr.c src/expr/expr.h
libwsc_a_SOURCES += src/expr/lexer.c src/expr/lexer.h
libwsc_a_SOURCES += src/expr/template.c src/expr/template.h
libwsc_a_SOURCES += src/expr/value.c src/expr/value.h
libwsc_a_SOURCES += src/expr/xpath.c src/expr/xpath.h
libwsc_a_SOURCES += src/expr/parse.c
