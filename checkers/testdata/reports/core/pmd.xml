<?xml version="1.0" encoding="UTF-8"?>
<pmd xmlns="http://pmd.sourceforge.net/report/2.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://pmd.sourceforge.net/report/2.0.0 https://pmd.github.io/schema/report_2_0_0.xsd" version="7.17.0" timestamp="2026-12-25T19:10:17.663">
<file name="/home/runner/work/shop/shop/core/src/main/java/shop/Cart.java">
<violation beginline="6" endline="6" begincolumn="1" endcolumn="22" rule="UnnecessaryImport" ruleset="Code Style" package="shop" class="Cart" externalInfoUrl="https://docs.pmd-code.org/pmd-doc-7.17.0/pmd_rules_java_codestyle.html#unnecessaryimport" priority="4">
Unused import 'java.util.Map'
</violation>
</file>
</pmd>
