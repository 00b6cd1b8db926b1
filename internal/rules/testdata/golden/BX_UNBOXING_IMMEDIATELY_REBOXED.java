public class BX_UNBOXING_IMMEDIATELY_REBOXED {
    Integer explicit(Integer count) {
        return Integer.valueOf(count.intValue());
    }

    Boolean flag(Boolean given, boolean forced) {
        return forced ? true : given;
    }

    Object unknownResult(Long given) {
        return given == null ? 0L : given;
    }
}
