export default {
  "advice.remember": "输入 remember，以后就能凭你的 SSH 密钥登录。",
  key_remembered: "现在可以凭你的 SSH 密钥登录了。输入 forget 可取消。",
  key_forgotten: "你的 SSH 密钥不再用于登录。",
  name_has_password: "{name} 已被注册。请输入密码，或按回车另选名字。",
  "help.remember": "凭 SSH 密钥登录",
  "help.forget": "不再凭 SSH 密钥登录",
};
