# Writes FILES into OUTPUT as the table of names and texts, TYPEs, that HEADER declares.
set(texts "")
set(rows "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
  string(APPEND texts "static const unsigned char ${symbol}[] = {\n${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)${symbol}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"\n${texts}"
                     "const ${TYPE} ${TYPE}s[] = {\n${rows}    {0, 0}};\n")
