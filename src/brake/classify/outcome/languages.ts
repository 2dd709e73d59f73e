// What programs and pages say in languages other than English, in lower case.

const ERROR_WORDS = [
  "错误|錯誤|失败|失敗|报错|報錯|出错|出錯|无法|無法|找不到|未找到|不存在|拒绝|拒絕|异常|異常|超时|逾時|不是内部|不是內部",
  "エラー|見つかりません|認識されていません|오류|실패|찾을 수 없",
  "ошибк|не удалось|не найден|не является",
  "fehler|fehlgeschlagen|nicht gefunden|falsch geschrieben|verweigert",
  "erreur|échec|échoué|introuvable|pas reconnu|no se pudo|no se reconoce|falló|erro:|falhou|não foi possível",
].flatMap((words) => words.split("|"));

export function namesForeignError(lower: string): boolean {
  return ERROR_WORDS.some((word) => lower.includes(word));
}

/** A line that opens as an error does, such as git's "fatal:". */
export const FOREIGN_ERROR_OPENING =
  /^(?:(?:致命|严重|嚴重)?(?:错误|錯誤)|远程|遠端|エラー|오류|ошибка|fehler|schwerwiegend|erreur|erro) ?[:：]/i;

/** A wrong name or password. */
export const FOREIGN_WRONG_PASSWORD =
  /(?:密[码碼]|口令).{0,6}(?:错误|錯誤|不正[确確]|有[误誤]|不匹配|不符|无效|無效)|登[录錄入陆]失[败敗]|[账帳帐][号號户戶].{0,6}[锁鎖]定|パスワード.{0,12}(?:正しくありません|間違|違い)|ログインに失敗|비밀번호.{0,16}(?:잘못|일치하지|올바르지)|неверн\S+ .{0,30}пароль|(?:falsche|ungültige)\w* .{0,30}(?:pass|kenn)wort|(?:pass|kenn)wort .{0,20}(?:falsch|ungültig)|anmeldung fehlgeschlagen|(?:mot de passe|contraseña|senha) .{0,12}(?:incorre|inv[aá]lid)/i;

/** Stored credentials that were not accepted. */
export const FOREIGN_REFUSAL =
  /(?:鉴权|鑑權|[认認][证證]|身[份分][验驗][证證]|授[权權])失[败敗]|未[经經]?授[权權]|未登[录錄入]|[请請](?:先|重新)登[录錄入]|(?:令牌|[凭憑][据據证證]|密[钥鑰]|token|登[录錄入]).{0,6}(?:无效|無效|[过過]期|失效)|(?:无效|無效)的.{0,6}(?:令牌|[凭憑][据據证證]|密[钥鑰])|[读讀]取.{0,60}(?:username|password)|認証.{0,3}失敗|인증.{0,3}실패|(?:ошибка|сбой) (?:при )?аутентификации|authentifizierung fehlgeschlagen|échec d.{1,4}authentification|autenticaci[oó]n fall|falha na autenticação/i;

/** Durations and dates. */
export const FOREIGN_TIME =
  /\d[\d.,]* ?(?:毫秒|ミリ秒|秒|分[钟鐘]?|小[时時]|時間|[时時年月日]|초|분|мс|сек|мин|с(?![а-я])|sekunde|seconde|segundo|minut[eo]|millisek)/g;
