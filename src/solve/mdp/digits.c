#include "solve/mdp/digits.h"

#include "base/bits.h"
#include "model/condition.h"

#include <stdlib.h>
#include <string.h>

WscBitField wsc_bit_field_next(int *bits, int most) {
    int width = (int)g_bit_storage(most);
    if (*bits % WSC_WORD_BITS + width > WSC_WORD_BITS)
        *bits = wsc_bits_words(*bits) * WSC_WORD_BITS;
    WscBitField field = {*bits / WSC_WORD_BITS, *bits % WSC_WORD_BITS, ((uint64_t)1 << width) - 1};
    *bits += width;
    return field;
}

static void put(WscBitField field, uint64_t *words, int value) {
    words[field.word] &= ~(field.ones << field.shift);
    words[field.word] |= (uint64_t)value << field.shift;
}

static bool is_told_apart(const WscVariableUse *use, int value) {
    return value != 0 && use->distinct >> value & 1;
}

static void add_digits(WscDigits *digits, int variable, GArray *list, int *bits) {
    const WscVariableUse *use = &digits->uses[variable];
    int value_count = digits->model->scenario->variables[variable].value_count;
    if (use->owner == WSC_NONE) {
        WscDigit digit = {wsc_bit_field_next(bits, value_count - 1), variable, WSC_NONE, 0};
        digits->first_digit[variable] = (int)list->len;
        g_array_append_val(list, digit);
        return;
    }
    int size = 0;
    for (int latch = variable; latch != WSC_NONE; latch = digits->next_latch[latch], size++)
        digits->first_digit[latch] = (int)list->len;
    for (int value = 1; value < value_count; value++) {
        if (!is_told_apart(use, value))
            continue;
        int most = MIN(size, use->enough);
        WscDigit digit = {wsc_bit_field_next(bits, most), variable, value, most};
        g_array_append_val(list, digit);
    }
}

WscDigits *wsc_digits_new(const WscModel *model, WscArena *arena) {
    int count = model->scenario->variable_count;
    WscDigits *digits = wsc_arena_new0(arena, WscDigits, 1);
    digits->model = model;
    digits->uses = wsc_arena_adopt(arena, wsc_variable_uses(model), g_free);
    digits->first_digit = wsc_arena_new0(arena, int, count);
    digits->next_latch = wsc_arena_new0(arena, int, count);
    g_autofree int *later = g_new0(int, count + 1); /* for each tally: a latch + 1 */
    for (int v = count; v-- > 0;) {
        digits->first_digit[v] = digits->next_latch[v] = WSC_NONE;
        if (digits->uses[v].owner == WSC_NONE)
            continue;
        digits->next_latch[v] = later[digits->uses[v].tally] - 1;
        later[digits->uses[v].tally] = v + 1;
    }
    GArray *list = g_array_new(false, false, sizeof(WscDigit));
    int bits = 0;
    for (int v = 0; v < count; v++)
        if (digits->uses[v].read && digits->first_digit[v] == WSC_NONE)
            add_digits(digits, v, list, &bits);
    digits->count = (int)list->len;
    digits->words = MAX(1, wsc_bits_words(bits));
    digits->digits = wsc_arena_adopt(arena, g_array_free(list, false), g_free);
    return digits;
}

static int digit_for(const WscDigits *digits, int variable, int value) {
    int digit = digits->first_digit[variable];
    if (digit == WSC_NONE || digits->uses[variable].owner == WSC_NONE)
        return digit;
    if (!is_told_apart(&digits->uses[variable], value))
        return WSC_NONE;
    while (digits->digits[digit].value != value)
        digit++;
    return digit;
}

int wsc_digits_target(const WscDigits *digits, const WscAssignment *set) {
    return digit_for(digits, set->variable, set->value);
}

bool wsc_digits_moved_by(const WscDigits *digits, int digit, const WscOutcome *outcome) {
    for (int i = 0; i < outcome->set_count; i++)
        if (wsc_digits_target(digits, &outcome->sets[i]) == digit)
            return true;
    return false;
}

static void write_value(const WscDigits *digits, int variable, int value, uint64_t *words) {
    int index = digit_for(digits, variable, value);
    if (index == WSC_NONE)
        return;
    const WscDigit *digit = &digits->digits[index];
    if (digit->value != WSC_NONE)
        value = MIN(wsc_bit_field_get(digit->field, words) + 1, digit->most);
    put(digit->field, words, value);
}

void wsc_digits_pack(const WscDigits *digits, const int32_t *values, uint64_t *words) {
    memset(words, 0, digits->words * sizeof *words);
    for (int v = 0; v < digits->model->scenario->variable_count; v++)
        write_value(digits, v, values[v], words);
}

void wsc_digits_unpack(const WscDigits *digits, const uint64_t *words, int32_t *values) {
    memset(values, 0, digits->model->scenario->variable_count * sizeof *values);
    int latch = WSC_NONE;
    for (int d = 0; d < digits->count; d++) {
        const WscDigit *digit = &digits->digits[d];
        int number = wsc_bit_field_get(digit->field, words);
        if (digit->value == WSC_NONE) {
            values[digit->variable] = number;
            continue;
        }
        if (digits->first_digit[digit->variable] == d)
            latch = digit->variable;
        for (; number > 0 && latch != WSC_NONE; number--, latch = digits->next_latch[latch])
            values[latch] = digit->value;
    }
}

void wsc_digits_apply(const WscDigits *digits, const WscAssignment *set, const int32_t *before,
                      uint64_t *words) {
    write_value(digits, set->variable, wsc_assigned_value(digits->model, set, before), words);
}

int wsc_digits_distance(const WscDigits *digits, int digit, const uint64_t *from,
                        const uint64_t *to) {
    const WscDigit *which = &digits->digits[digit];
    int distance = abs(wsc_bit_field_get(which->field, from) - wsc_bit_field_get(which->field, to));
    bool counts =
        which->value != WSC_NONE || !digits->model->scenario->variables[which->variable].values;
    return counts ? distance : MIN(distance, 1);
}
