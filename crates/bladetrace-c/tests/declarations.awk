# Lists what a bladetrace.h declares, a fact to a line, so that a later header's list holds every
# line of an earlier one's. Comments, parameter names and the names of `reserved` fields may change.
{ sub(/ *\/\/.*/, ""); gsub(/^ +| +$/, "") }

/^#define BLT_[A-Z_]+ / && $2 != "BLT_VERSION"
/^BLT_(INPUT|OUTPUT)\(|^static inline Blt|^typedef .*;$/

/^enum / { name = $2 }
/^BLT_[A-Z0-9_]+ = / { print name, $0 }

/^typedef struct .*\{$/ { name = $3; fields = 0; in_struct = 1; next }
in_struct && /^\}/ { if (!grows) print name, "ends after field", fields; in_struct = 0 }
in_struct && NF {
    if (++fields == 1) grows = ($0 == "uint32_t size;")
    if ($NF != "reserved;") print name, "field", fields, $0
}

!in_struct && /^[A-Za-z0-9_]+ blt_[a-z0-9_]+\(/ { prototype = ""; in_prototype = 1 }
in_prototype { prototype = prototype $0 }
in_prototype && /;$/ {
    gsub(/[a-z0-9_]+, ?/, ",", prototype)
    sub(/[a-z0-9_]+\);$/, ")", prototype)
    print prototype
    in_prototype = 0
}
