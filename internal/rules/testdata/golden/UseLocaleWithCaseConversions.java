import java.util.Locale;

class UseLocaleWithCaseConversions {
    String both(String name, Object value) {
        return name.toLowerCase(Locale.US) + name.toLowerCase().trim().toUpperCase() + value.toString().toUpperCase( /* loud */ );
    }
}
