//! Takes the place of the crate `dejavu`, whose two fonts would be 730 kB of the page's first load. These are 100 kB.
//!
//! They are DejaVu Sans 2.37, with Latin, Greek, Cyrillic and common signs. fontTools made each with:
//!
//! ```text
//! pyftsubset FONT.ttf --no-hinting --layout-features= --notdef-outline --drop-tables+=GSUB,GPOS,GDEF,MATH,kern \
//!   --unicodes=20-24F,2BB-2BC,300-328,370-3CE,400-4FF,1E00-1EFF,2000-20BF,2116,2122,2190-2194,2212,221E,2248,2260,2264,2265,2605,2660-2667,FFFD
//! ```

pub mod sans {
    pub fn regular() -> &'static [u8] {
        include_bytes!("../DejaVuSans.ttf")
    }

    pub fn bold() -> &'static [u8] {
        include_bytes!("../DejaVuSans-Bold.ttf")
    }
}
