package imports;

import java.lang.String;
import java.util.List;
import java.util.List;
import java.util.Set;

class RedundantImport {
    List<String> names;
}
