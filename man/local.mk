dist_man_MANS =
dist_man_MANS += man/wsc-export.1
