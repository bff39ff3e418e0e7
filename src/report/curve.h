/* A small chart of one figure over time, with its interval and the stated value. */
#pragma once

#include "export/markup.h"
#include "report/timeline.h"

/* Adds an svg element for the figure that has this place in each moment. */
void wsc_curve_draw(xmlNode *parent, const WscTimeline *timeline, size_t figure);
