# Sourced after lib.sh: a scratch OpenLink Virtuoso, a BPEL4WS 1.1 engine, on loopback.
#
# Debian's server crashes when a process is deployed, so Debian's BPEL module runs in conda-forge's
# server. Both are installed in the user's cache on first use. One sort in the module is corrected:
# without that, a sequence does not wait for an invoke on this server.
# shellcheck shell=bash

virtuoso_home=${XDG_CACHE_HOME:-$HOME/.cache}/wsc-virtuoso
virtuoso_modules=$virtuoso_home/deb/usr/share/virtuoso-opensource-7/vad
virtuoso_dir=$PWD/virtuoso

install_virtuoso() {
  mkdir -p "$virtuoso_home/deb"
  [[ -d $virtuoso_modules ]] ||
    (cd "$virtuoso_home/deb" && apt-get download virtuoso-vad-bpel && dpkg -x ./*.deb .)
  [[ -x $virtuoso_home/env/bin/virtuoso-t ]] ||
    micromamba create -y -q -p "$virtuoso_home/env" -c conda-forge virtuoso-opensource=7.2.16
}

# virtuoso_sql [PASSWORD] <SQL
virtuoso_sql() {
  local said
  said=$("$virtuoso_home/env/bin/isql" "127.0.0.1:$virtuoso_sql_port" dba "${1:-$virtuoso_password}" 2>&1)
  ! grep -A3 '\*\*\* Error' <<<"$said" >&2
}

configure_virtuoso() {
  read -r virtuoso_sql_port virtuoso_http_port < <(python3 -c '
import socket
print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in "ab"]))')
  mkdir -p "$virtuoso_dir/www/packages"
  cat >"$virtuoso_dir/virtuoso.ini" <<INI
[Database]
DatabaseFile = v.db
ErrorLogFile = v.log
LockFile = v.lck
TransactionFile = v.trx
xa_persistent_file = v.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = t.db
TransactionFile = t.trx
[Parameters]
ServerPort = 127.0.0.1:$virtuoso_sql_port
DisableUnixSocket = 1
CaseMode = 2
AllowOSCalls = 0
SchedulerInterval = 0
CheckpointInterval = 0
NumberOfBuffers = 10000
DirsAllowed = ., $virtuoso_modules
[HTTPServer]
ServerPort = 127.0.0.1:$virtuoso_http_port
ServerRoot = $virtuoso_dir/www
DavRoot = DAV
ServerThreads = 40
MaxClientConnections = 40
MaxKeepAlives = 40
HTTPThreadSize = 280000
HTTPProxyEnabled = 0
Charset = UTF-8
[URIQA]
DefaultHost = 127.0.0.1:$virtuoso_http_port
INI
}

start_virtuoso() {
  install_virtuoso >&2
  configure_virtuoso
  (cd "$virtuoso_dir" &&
    exec "$virtuoso_home/env/bin/virtuoso-t" +foreground +configfile virtuoso.ini &>out </dev/null) &
  eventually grep -qs 'Server online' "$virtuoso_dir/out"
  virtuoso_password=p$(od -An -N12 -tx1 /dev/urandom | tr -d ' ')
  virtuoso_sql dba <<<"user_set_password('dba', '$virtuoso_password');"
  virtuoso_sql <<SQL
vad_install('$virtuoso_modules/bpel_dav.vad', 0);
create procedure DB.DBA.correct_sort () {
  declare source varchar;
  source := (select blob_to_string (coalesce (P_TEXT, P_MORE)) from DB.DBA.SYS_PROCEDURES
             where P_NAME = 'BPEL.DBA.set_predecessor_mask');
  if (strstr (source, 'order by bg_node_id desc') is null) signal ('42000', 'no sort to correct');
  set_qualifier ('BPEL');
  exec (replace (source, 'order by bg_node_id desc', 'order by 0 - bg_node_id'));
  set_qualifier ('DB');
};
DB.DBA.correct_sort ();
create procedure DB.DBA.deploy_package (in name varchar) {
  declare id int;
  id := 0;
  BPEL.BPEL.import_script ('file://packages/' || name || '/bpel.xml', name, id);
  BPEL.BPEL.compile_script (id, '/' || name);
};
SQL
}

# deploy_on_virtuoso PACKAGE: prints the process's URL. It will send WSC_TOKEN to the gateway.
deploy_on_virtuoso() {
  local copy
  copy=$(mktemp -d "$virtuoso_dir/www/packages/pXXXXXX")
  cp -r "$1/." "$copy"
  virtuoso_sql <<SQL || return
DB.DBA.deploy_package ('${copy##*/}');
update BPEL.BPEL.partner_link_init set bpl_opts = xtree_doc ('<wsOptions><security>
  <http-auth username="engine" password="${WSC_TOKEN:-}"/></security></wsOptions>')
  where bpl_name = 'gateway';
SQL
  echo "http://127.0.0.1:$virtuoso_http_port/${copy##*/}"
}
