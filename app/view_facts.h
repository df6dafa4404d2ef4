// What the window says of the person who is picked.
#ifndef THRONG_APP_VIEW_FACTS_H
#define THRONG_APP_VIEW_FACTS_H

#include "view_session.h"

// Adds facts to a portrait that has its mark.
void view_facts_gather(throng_run *run, const throng_person *person, view_portrait *portrait);

#endif
