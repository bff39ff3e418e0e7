libwsc_a_SOURCES += \
  src/model/alternatives.c src/model/alternatives.h \
  src/model/belief.c src/model/belief.h \
  src/model/condition.c src/model/condition.h \
  src/model/figures.c src/model/figures.h \
  src/model/hidden.c src/model/hidden.h \
  src/model/hidden_call.c src/model/hidden_call.h \
  src/model/hindsight.c \
  src/model/model.c src/model/model.h \
  src/model/odds.c \
  src/model/pomdp.c src/model/pomdp.h \
  src/model/pomdp_blocks.c \
  src/model/pomdp_bounds.c src/model/pomdp_bounds.h \
  src/model/pomdp_cover.c src/model/pomdp_cover.h \
  src/model/pomdp_file.c src/model/pomdp_file.h \
  src/model/pomdp_tables.c src/model/pomdp_tables.h \
  src/model/pomdp_words.c src/model/pomdp_words.h \
  src/model/position.c src/model/position.h \
  src/model/scenario_pomdp.c src/model/scenario_pomdp.h \
  src/model/situations.c src/model/situations.h \
  src/model/truth.c src/model/truth.h
