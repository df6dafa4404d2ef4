// The readers and writers behind throng/rules.h.
#ifndef THRONG_FORMATS_RULE_FILE_H
#define THRONG_FORMATS_RULE_FILE_H

#include <throng/rules.h>

#include "formats/rule_writer.h"
#include "formats/xml.h"

#define THRONG_MAX_RULE_BYTES THRONG_MAX_XML_BYTES

// A list of words, as base/words.h and throng_xml_check take it.
#define THRONG_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// By its extension, or failing that its first lines. It never reads a pipe.
bool throng_rule_file_recognise(const char *path);
// throng_fuzzy_load, which also tells the format. Both dialects of FCL are THRONG_RULES_FCL.
throng_status throng_rule_file_load(const char *path, throng_fuzzy **out,
                                    throng_rules_format *format, throng_error *err);
// The same for what throng_text_load gave. `name` is for messages.
throng_status throng_rule_text_load(const char *text, const char *name, throng_fuzzy **out,
                                    throng_rules_format *format, throng_error *err);

// Each adds to an empty system, and leaves it to be finished.
throng_status throng_sbml_read(const throng_xml *root, throng_fuzzy *system, throng_error *err);
throng_status throng_fml_read(const throng_xml *root, throng_fuzzy *system, throng_error *err);
throng_status throng_fcl_read(const char *text, throng_fuzzy *system, throng_error *err);

// The first picks among the others by the writer's format.
void throng_rule_file_write(throng_rule_writer *w);
void throng_sbml_write(throng_rule_writer *w);
void throng_fml_write(throng_rule_writer *w);
void throng_fcl_write(throng_rule_writer *w);

#endif
