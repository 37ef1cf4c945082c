extends RefCounted
## One HTTP request and its answer, on a connection of its own. It blocks.

const Answer := preload("answer.gd")
const Fields := preload("../pack/fields.gd")
const Gate := preload("gate.gd")

const CONNECT_MSEC := 5_000
const SILENCE_MSEC := 20_000
const LONGEST_BODY := 16 << 20

static var _address := RegEx.create_from_string(
		r"^(?<origin>(?<scheme>https?)://(?<authority>(?:\[(?<ip>[0-9a-fA-F:]+)\]|(?<host>[\w.-]+))(?::(?<port>\d{1,5}))?))"
		+ r"(?<path>/[!-~]*)?$")

var answer := Answer.new()

var _client := HTTPClient.new()
var _gate: Gate
var _origin := ""
var _received := 0


func _init(gate: Gate) -> void:
	_gate = gate
	_client.read_chunk_size = 256 << 10


## The scheme, host and port of an HTTP address, or nothing if it is not one.
static func origin_of(url: String) -> String:
	var parts := _address.search(url)
	return parts.get_string("origin") if parts and parts.get_string("port").to_int() <= 0xFFFF else ""


## Sends a GET, or a POST of [param json], and reads the answer's status and headers.
func start(url: String, headers: PackedStringArray, json := "") -> void:
	_origin = origin_of(url)
	if _origin.is_empty():
		answer.fail(Answer.GIVEN_UP, "'%s' is not a service's address: write it like http://localhost:8080" % url)
		return
	if not _is_wanted():
		return
	var parts := _address.search(url)
	var port := parts.get_string("port")
	var host := "%s://%s%s" % [parts.get_string("scheme"), parts.get_string("ip"), parts.get_string("host")]
	_client.connect_to_host(host, port.to_int() if port else -1)
	if not _wait([HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING], CONNECT_MSEC):
		return
	if _client.get_status() == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
		_lose("HTTPS failed: its certificate may not be trusted, or this device's date may be wrong")
		return
	if _client.get_status() != HTTPClient.STATUS_CONNECTED:
		_lose("could not connect")
		return
	# The engine's own User-Agent names its version and the system.
	var all := headers + PackedStringArray(["Host: " + parts.get_string("authority"), "User-Agent: cloud-baker"])
	if json:
		all.append("Content-Type: application/json")
	var path := parts.get_string("path")
	_client.request(HTTPClient.METHOD_POST if json else HTTPClient.METHOD_GET, path if path else "/", all, json)
	if not _wait([HTTPClient.STATUS_REQUESTING], SILENCE_MSEC):
		return
	if _client.get_status() not in [HTTPClient.STATUS_BODY, HTTPClient.STATUS_CONNECTED]:
		_lose("the connection broke")
		return
	answer.status = _client.get_response_code()
	for line in _client.get_response_headers():
		answer.headers[line.get_slice(":", 0).to_lower()] = line.substr(line.find(":") + 1).strip_edges()
	if answer.status < 200 or answer.status >= 300:
		_read_refusal()


## The next bytes of the body. None come at its end, or after a failure.
func read() -> PackedByteArray:
	var silent_msec := 0
	while _client.get_status() == HTTPClient.STATUS_BODY and _received != _client.get_response_body_length():
		if not _is_wanted():
			return PackedByteArray()
		var bytes := _client.read_response_body_chunk()
		if not bytes.is_empty():
			_received += bytes.size()
			return bytes
		# Naps are counted, and not the clock, so that a song's pause is no silence.
		silent_msec += Gate.NAP_MSEC
		if silent_msec > SILENCE_MSEC:
			_lose("it fell silent")
			return bytes
		OS.delay_msec(Gate.NAP_MSEC)
	if _received < _client.get_response_body_length() and not answer.failure:
		_lose("the answer was cut short")
	return PackedByteArray()


## Reads the rest of the body into the answer.
func finish() -> Answer:
	while not answer.failure:
		var bytes := read()
		if bytes.is_empty():
			break
		answer.body.append_array(bytes)
		if answer.body.size() > LONGEST_BODY:
			_lose("the answer is too long")
	return answer


func _read_refusal() -> void:
	var status := answer.status
	var detail := Fields.text(finish().json(), "detail")
	if answer.status != Answer.GIVEN_UP:
		answer.fail(status, detail if detail else "%s answered with HTTP %d" % [_origin, status])


func _wait(statuses: Array[int], most_msec: int) -> bool:
	for _nap in range(0, most_msec, Gate.NAP_MSEC):
		if not _is_wanted():
			return false
		_client.poll()
		if _client.get_status() not in statuses:
			return true
		OS.delay_msec(Gate.NAP_MSEC)
	_lose("it fell silent")
	return false


func _is_wanted() -> bool:
	if _gate.is_open():
		return true
	answer.fail(Answer.GIVEN_UP, "Cancelled")
	return false


func _lose(why: String) -> void:
	answer.fail(Answer.NONE, "No answer from %s (%s). Check the address and the network" % [_origin, why])
