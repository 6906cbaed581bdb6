//! The modifiers of Java and of JML.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const PUBLIC = 1;
        const PRIVATE = 1 << 1;
        const PROTECTED = 1 << 2;
        const STATIC = 1 << 3;
        const FINAL = 1 << 4;
        const ABSTRACT = 1 << 5;
        const NATIVE = 1 << 6;
        const DEFAULT = 1 << 7;
        const VARARGS = 1 << 8;
        const ENUM_CONSTANT = 1 << 9;
        const PURE = 1 << 10;
        const STRICTLY_PURE = 1 << 11;
        const HEAP_FREE = 1 << 12;
        const HELPER = 1 << 13;
        const SPEC_PUBLIC = 1 << 14;
        const NULLABLE = 1 << 15;
        const NON_NULL = 1 << 16;
        const NULLABLE_BY_DEFAULT = 1 << 17;
        const NON_NULL_BY_DEFAULT = 1 << 18;
        const MODEL = 1 << 19;
        const GHOST = 1 << 20;
        const INSTANCE = 1 << 21;
        const INLINE = 1 << 22;
        const JAVA_MATH = 1 << 23;
        const SECRET = 1 << 24;
        const SKIP_PROOF = 1 << 25;
        /// It has a case, or the class an invariant, that is still a `(* TODO *)`.
        const DRAFT = 1 << 26;
        /// On a method: equal calls may give different results, as a clock's do.
        const VOLATILE = 1 << 27;
    }
}

impl Flags {
    /// What stands before an array's first `[` speaks of the array. What leads the declaration then speaks of elements.
    pub fn with_array_nullness(self, of_array: Flags) -> Flags {
        let nullness = Flags::NULLABLE | Flags::NON_NULL;
        if of_array.intersects(nullness) { (self - nullness) | (of_array & nullness) } else { self }
    }

    /// The flags that a Java modifier sets, which may be none.
    pub fn of_java(word: &str) -> Option<Flags> {
        Some(match word {
            "public" => Flags::PUBLIC,
            "private" => Flags::PRIVATE,
            "protected" => Flags::PROTECTED,
            "static" => Flags::STATIC,
            "final" => Flags::FINAL,
            "abstract" => Flags::ABSTRACT,
            "native" => Flags::NATIVE,
            "default" => Flags::DEFAULT,
            "volatile" => Flags::VOLATILE,
            "synchronized" | "transient" | "strictfp" => Flags::empty(),
            _ => return None,
        })
    }

    /// The flags that a JML modifier sets, which may be none.
    pub fn of_jml(word: &str) -> Option<Flags> {
        Some(match word {
            "pure" | "spec_pure" => Flags::PURE,
            "strictly_pure" => Flags::PURE | Flags::STRICTLY_PURE,
            "function" | "heap_free" | "no_state" => Flags::PURE | Flags::STRICTLY_PURE | Flags::HEAP_FREE,
            "helper" => Flags::HELPER,
            "spec_public" | "spec_protected" => Flags::SPEC_PUBLIC,
            "nullable" => Flags::NULLABLE,
            "non_null" => Flags::NON_NULL,
            "nullable_by_default" => Flags::NULLABLE_BY_DEFAULT,
            "non_null_by_default" => Flags::NON_NULL_BY_DEFAULT,
            "model" => Flags::MODEL,
            "ghost" => Flags::GHOST,
            "instance" => Flags::INSTANCE,
            "inline" => Flags::INLINE,
            "skipesc" | "skip_esc" => Flags::SKIP_PROOF,
            "secret" => Flags::SECRET,
            "spec_java_math" => Flags::JAVA_MATH,
            "code_java_math" | "code_safe_math" | "code_bigint_math" | "spec_bigint_math" | "spec_safe_math"
            | "immutable" | "query" | "peer" | "rep" | "readonly" | "monitored" | "uninitialized" | "skiprac"
            | "skip_rac" | "captured" | "extract" | "two_state" | "non_null_elements" | "\\readonly" | "\\peer"
            | "\\rep" => Flags::empty(),
            _ => return None,
        })
    }
}
