/* The bodies of WscKernels. lanes.c includes this once for each instruction set, after defining
 * KERNEL, NAME, TARGET, WIDTH, LESSER, GREATER and ANY_AT_MOST. */

#define Floats KERNEL(Floats)
#define Mask KERNEL(Mask)
#define Doubles KERNEL(Doubles)
typedef float Floats __attribute__((vector_size(WIDTH * 4), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(WIDTH * 4)));
typedef double Doubles __attribute__((vector_size(WIDTH * 4), aligned(8), may_alias));

#define ALL(figure) ((Floats){0} + (figure))
#define AT(figures) (*(Floats *)(figures))
#define TERM(i) (AT(cells + (size_t)terms[i].row * WSC_LANES) * terms[i].weight)

TARGET static inline float KERNEL(least)(Floats figures) {
    float least = figures[0];
    for (int i = 1; i < WIDTH; i++)
        least = MIN(least, figures[i]);
    return least;
}

TARGET static float KERNEL(sums)(const WscLanes *lanes, int first, const WscLaneTerm *terms,
                                 int count, float *out) {
    Floats least = ALL(INFINITY);
    for (int column = first / WSC_LANES * WSC_LANES; column < lanes->count; column += WIDTH) {
        const float *cells = cell(lanes, column, 0);
        Floats a = ALL(0.0F), b = a, c = a, d = a;
        int i = 0;
        for (; i + 4 <= count; i += 4) {
            a += TERM(i);
            b += TERM(i + 1);
            c += TERM(i + 2);
            d += TERM(i + 3);
        }
        for (; i < count; i++)
            a += TERM(i);
        a = (a + b) + (c + d);
        AT(out + column) = a;
        least = LESSER(least, a);
    }
    return KERNEL(least)(least);
}

TARGET static float KERNEL(peaks)(const WscLanes *lanes, const WscLaneTerm *terms, int count,
                                  float enough, float *out) {
    Floats least = ALL(INFINITY), limit = ALL(enough);
    for (int column = 0; column < lanes->count; column += WIDTH) {
        const float *cells = cell(lanes, column, 0);
        Floats peak = ALL(0.0F);
        int i = 0;
        for (; i + 8 <= count && ANY_AT_MOST(peak, limit); i += 8) {
            Floats a = GREATER(TERM(i), TERM(i + 1)), b = GREATER(TERM(i + 2), TERM(i + 3));
            Floats c = GREATER(TERM(i + 4), TERM(i + 5)), d = GREATER(TERM(i + 6), TERM(i + 7));
            a = GREATER(a, b);
            c = GREATER(c, d);
            a = GREATER(a, c);
            peak = GREATER(peak, a);
        }
        for (bool whole = i + 8 > count; whole && i < count; i++)
            peak = GREATER(peak, TERM(i));
        Mask beyond = peak > limit;
        peak = (Floats)(((Mask)ALL(FLT_MAX) & beyond) | ((Mask)peak & ~beyond));
        AT(out + column) = peak;
        least = LESSER(least, peak);
    }
    return KERNEL(least)(least);
}

TARGET static float KERNEL(quotients)(const WscLanes *lanes, int row, const float *divisors,
                                      float *out) {
    Floats least = ALL(INFINITY), largest = ALL(FLT_MAX);
    for (int column = 0; column < lanes->count; column += WIDTH) {
        Mask usable = AT(divisors + column) < largest;
        Floats dividend = (Floats)((Mask)AT(cell(lanes, column, row)) & usable);
        Floats quotient = dividend / AT(divisors + column);
        AT(out + column) = quotient;
        least = LESSER(least, quotient);
    }
    return KERNEL(least)(least);
}

TARGET static int KERNEL(last_at_most)(const float *figures, int first, int end, float limit) {
    while (end - first >= WIDTH && !ANY_AT_MOST(AT(figures + end - WIDTH), ALL(limit)))
        end -= WIDTH;
    while (--end >= first)
        if (figures[end] <= limit)
            return end;
    return -1;
}

/* Always eight running sums, so that the width does not change the rounding. */
TARGET static double KERNEL(dot)(const double *a, const double *b, int size) {
    enum { SUMS = 8, EACH = WIDTH / 2 };
    double sum = 0;
    int i = 0;
    if (size >= SUMS) {
        Doubles sums[SUMS / EACH] = {0};
        for (; i + SUMS <= size; i += SUMS)
            for (int k = 0; k < SUMS; k += EACH)
                sums[k / EACH] += *(const Doubles *)(a + i + k) * *(const Doubles *)(b + i + k);
        double parts[SUMS];
        memcpy(parts, sums, sizeof parts);
        sum = ((parts[0] + parts[4]) + (parts[1] + parts[5])) +
              ((parts[2] + parts[6]) + (parts[3] + parts[7]));
    }
    for (; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static const WscKernels KERNEL(kernels) = {
    NAME, KERNEL(sums), KERNEL(peaks), KERNEL(quotients), KERNEL(last_at_most), KERNEL(dot),
};

#undef Floats
#undef Mask
#undef Doubles
#undef ALL
#undef AT
#undef TERM
#undef KERNEL
#undef NAME
#undef TARGET
#undef WIDTH
#undef LESSER
#undef GREATER
#undef ANY_AT_MOST
