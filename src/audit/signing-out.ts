/** Words, in a name or an address, for ending a session. A server ends it on a plain GET, which no guard stops. */
export const SIGNS_OUT =
  /(?<!\p{L})(?:(?:sign|log)[\s_+-]?(?:me )?(?:out|off)|(?:end|destroy)[\s_-]session|abmelden|ausloggen|d[ée]connexion|se déconnecter|cerrar[\s_-]sesi[óo]n|uitloggen|afmelden|logga ut|sair|esci)(?!\p{Ll})/iu;
